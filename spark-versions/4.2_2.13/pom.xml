<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.narrows</groupId>
    <artifactId>narrows-spark-versions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>narrows-spark-4.2_2.13</artifactId>

  <properties>
    <spark.minor>4.2</spark.minor>
    <spark.release>4.2.1</spark.release>
    <scala.minor>2.13</scala.minor>
  </properties>

  <build>
    <plugins>
      <plugin>
        <!-- The first Spark that runs on Java 25 is tested there. -->
        <artifactId>maven-toolchains-plugin</artifactId>
        <version>3.3.0</version>
        <executions>
          <execution>
            <goals>
              <goal>select-jdk-toolchain</goal>
            </goals>
            <configuration>
              <version>[25,)</version>
              <useJdk>Never</useJdk>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
