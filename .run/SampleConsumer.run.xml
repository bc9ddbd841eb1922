<component name="ProjectRunConfigurationManager">
  <configuration name="SampleConsumer" type="Application" factoryName="Application">
    <module name="consumer-basic" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.basic.KafkaConsumerDemo" />
    <option name="PROGRAM_PARAMETERS" value="" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
