<component name="ProjectRunConfigurationManager">
  <configuration name="Lesson 2 group" type="Application" factoryName="Application">
    <module name="consumer-group" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.group.GroupLesson" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
