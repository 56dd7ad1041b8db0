<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.narrows</groupId>
    <artifactId>narrows-spark-versions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>narrows-spark-3.5_2.12</artifactId>

  <properties>
    <spark.minor>3.5</spark.minor>
    <spark.release>3.5.10</spark.release>
    <scala.minor>2.12</scala.minor>
    <layers>before-4.1,before-4.0,scala-2.12</layers>
  </properties>
</project>
