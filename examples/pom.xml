<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.narrows</groupId>
    <artifactId>narrows</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>narrows-examples</artifactId>
  <description>A short program for each kind of client, and tests with the real drivers</description>

  <dependencies>
    <dependency>
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-executor</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>flight-sql-jdbc-driver</artifactId>
      <version>18.3.0</version>
      <scope>runtime</scope>
      <exclusions>
        <!-- The jar carries its own. -->
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow.adbc</groupId>
      <artifactId>adbc-driver-flight-sql</artifactId>
      <version>0.20.0</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.arrow</groupId>
          <artifactId>flight-sql-jdbc-core</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.checkerframework</groupId>
          <artifactId>checker-qual</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-flight-server</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-substrait-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
