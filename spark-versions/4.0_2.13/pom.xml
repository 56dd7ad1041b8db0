<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.narrows</groupId>
    <artifactId>narrows-spark-versions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>narrows-spark-4.0_2.13</artifactId>

  <properties>
    <spark.minor>4.0</spark.minor>
    <spark.release>4.0.5</spark.release>
    <scala.minor>2.13</scala.minor>
    <layers>before-4.1</layers>
  </properties>
</project>
