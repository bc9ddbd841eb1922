<component name="ProjectRunConfigurationManager">
  <configuration name="Lesson 5 console" type="Application" factoryName="Application">
    <module name="consumer-console" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.console.ConsoleLesson" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
