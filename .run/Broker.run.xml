<component name="ProjectRunConfigurationManager">
  <configuration name="Broker" type="Application" factoryName="Application">
    <module name="workshop" />
    <option name="MAIN_CLASS_NAME" value="kafkalab.workshop.Main" />
    <option name="PROGRAM_PARAMETERS" value="broker" />
    <option name="WORKING_DIRECTORY" value="$PROJECT_DIR$" />
    <method v="2">
      <option name="Make" enabled="true" />
    </method>
  </configuration>
</component>
