<component name="ProjectRunConfigurationManager">
  <configuration name="Lesson 6 pipeline" type="Application" factoryName="Application">
    <module name="consumer-pipeline" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.pipeline.PipelineLesson" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
