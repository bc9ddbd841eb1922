<component name="ProjectRunConfigurationManager">
  <configuration name="Lesson 7 testing" type="Application" factoryName="Application">
    <module name="consumer-testing" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.tests.TestingLesson" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
