<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>kafkalab</groupId>
    <artifactId>kafka-consumer-lab</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>consumer-pipeline</artifactId>
  <description>Lesson 6: a consumer fit for production.</description>

  <properties>
    <main.class>kafkalab.pipeline.PipelineLesson</main.class>
    <!-- The examples learn of a failed send in other ways than from its Future. -->
    <lint.exceptions>-Xep:FutureReturnValueIgnored:OFF</lint.exceptions>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-clients</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-api</artifactId>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>producer-companion</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>toolkit-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
