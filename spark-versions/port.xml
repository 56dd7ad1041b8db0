<?xml version="1.0" encoding="UTF-8"?>
<!--
  Lays out a module's jar in target/classes, from the one for Spark 4.1. If the module has layers,
  our own classes are left out, and their sources go to target/ported for Maven to compile.
-->
<project default="port">
  <dirname property="here" file="${ant.file}"/>
  <property name="classes" location="${project.build.outputDirectory}"/>
  <condition property="recompile" else="false">
    <isset property="layers"/>
  </condition>

  <target name="unpack">
    <delete dir="${classes}"/>
    <unzip src="${connector}/target/narrows-spark-4.1.jar" dest="${classes}">
      <patternset>
        <exclude name="dev/narrows/spark/**/*.class" if="${recompile}"/>
      </patternset>
    </unzip>
    <echo file="${classes}/dev/narrows/spark/served-versions.txt" message="${spark.minor}_${scala.minor}"/>
  </target>

  <target name="copy-tests">
    <delete dir="${ported}"/>
    <copy todir="${ported}/test">
      <fileset dir="${connector}/src/test/java"/>
    </copy>
  </target>

  <target name="port" depends="unpack, copy-tests" if="${recompile}">
    <copy todir="${ported}/main">
      <fileset dir="${here}/../translator/spark/src/main/java"/>
      <fileset dir="${connector}/src/main/java"/>
    </copy>
    <dirset id="layers" dir="${here}" includes="${layers}"/>
    <pathconvert property="folders" refid="layers" pathsep=","/>
    <copy todir="${ported}/main" overwrite="true">
      <multirootfileset basedirs="${folders}" type="file" includes="java/**"/>
      <cutdirsmapper dirs="1"/>
    </copy>

    <concat destfile="${ported}/renames.properties">
      <fileset file="${here}/shading.properties"/>
      <multirootfileset basedirs="${folders}" type="file" includes="renames.properties"/>
    </concat>
    <replace dir="${ported}" includes="**/*.java" replacefilterfile="${ported}/renames.properties" encoding="UTF-8"/>
  </target>
</project>
