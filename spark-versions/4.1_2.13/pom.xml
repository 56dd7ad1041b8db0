<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.narrows</groupId>
    <artifactId>narrows-spark-versions</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>narrows-spark-4.1_2.13</artifactId>

  <properties>
    <spark.minor>4.1</spark.minor>
    <!-- The oldest release, because the connector's own tests run on the newest. -->
    <spark.release>4.1.0</spark.release>
    <scala.minor>2.13</scala.minor>
  </properties>
</project>
