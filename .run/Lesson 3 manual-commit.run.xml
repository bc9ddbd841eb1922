<component name="ProjectRunConfigurationManager">
  <configuration name="Lesson 3 manual-commit" type="Application" factoryName="Application">
    <module name="consumer-manual-commit" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.commit.CommitLesson" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
