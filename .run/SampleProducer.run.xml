<component name="ProjectRunConfigurationManager">
  <configuration name="SampleProducer" type="Application" factoryName="Application">
    <module name="producer-companion" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.producer.SampleProducer" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
