<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>kafkalab</groupId>
    <artifactId>kafka-consumer-lab</artifactId>
    <version>1.0-SNAPSHOT</version>
  </parent>

  <artifactId>workshop</artifactId>
  <description>The lab command.</description>

  <properties>
    <main.class>kafkalab.workshop.Main</main.class>
  </properties>

  <dependencies>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>consumer-basic</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>consumer-group</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>consumer-manual-commit</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>consumer-seek</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>consumer-console</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>consumer-pipeline</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka-tools</artifactId>
    </dependency>
    <dependency>
      <groupId>io.github.java-diff-utils</groupId>
      <artifactId>java-diff-utils</artifactId>
      <version>4.18</version>
    </dependency>
    <dependency>
      <groupId>kafkalab</groupId>
      <artifactId>toolkit-testing</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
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

  <profiles>
    <!-- How the lab script gets the libraries. It compiles the sources itself. -->
    <profile>
      <id>libraries</id>
      <activation>
        <property>
          <name>lab.libraries</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>libraries-beside-the-jar</id>
                <phase>compile</phase>
                <configuration>
                  <excludeGroupIds>kafkalab</excludeGroupIds>
                  <outputDirectory>${lab.libraries}</outputDirectory>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
