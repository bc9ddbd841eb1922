<component name="ProjectRunConfigurationManager">
  <configuration name="Lesson 4 seek" type="Application" factoryName="Application">
    <module name="consumer-seek" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.seek.SeekLesson" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
