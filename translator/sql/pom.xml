<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.narrows</groupId>
    <artifactId>narrows</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>narrows-translator-sql</artifactId>
  <description>SQL to Substrait</description>

  <dependencies>
    <dependency>
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-substrait-extensions</artifactId>
    </dependency>
    <dependency>
      <groupId>io.substrait</groupId>
      <artifactId>core</artifactId>
    </dependency>
    <dependency>
      <groupId>io.substrait</groupId>
      <artifactId>isthmus</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.calcite</groupId>
      <artifactId>calcite-babel</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-substrait-fixtures</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
