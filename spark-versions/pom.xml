<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, so that each Spark gets the versions of its libraries that it asks for. -->
  <groupId>dev.narrows</groupId>
  <artifactId>narrows-spark-versions</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The Narrows plugin for one version of Spark and Scala, with its server</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
    </license>
  </licenses>

  <modules>
    <module>3.5_2.12</module>
    <module>3.5_2.13</module>
    <module>4.0_2.13</module>
    <module>4.1_2.13</module>
    <module>4.2_2.13</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>

    <!-- Each module sets these, and "layers" to the folders here that port the sources to it. -->
    <spark.minor>4.1</spark.minor>
    <spark.release>4.1.4</spark.release>
    <scala.minor>2.13</scala.minor>

    <connector>${project.basedir}/../../spark-connector</connector>
    <ported>${project.build.directory}/ported</ported>
    <suite.skip>true</suite.skip>
  </properties>

  <dependencies>
    <dependency>
      <!-- Only so that its jar is built first. -->
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-spark-connector</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>provided</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_${scala.minor}</artifactId>
      <version>${spark.release}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.1</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>5.14.5</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>3.27.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>${project.artifactId}</finalName>
    <sourceDirectory>${ported}/main</sourceDirectory>
    <testSourceDirectory>${ported}/test</testSourceDirectory>
    <testResources>
      <testResource>
        <directory>${connector}/src/test/resources</directory>
      </testResource>
    </testResources>

    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-antrun-plugin</artifactId>
          <version>3.1.0</version>
          <executions>
            <execution>
              <id>port</id>
              <phase>generate-sources</phase>
              <goals>
                <goal>run</goal>
              </goals>
              <configuration>
                <target>
                  <ant antfile="${project.basedir}/../port.xml"/>
                </target>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <!-- What is installed names no parent and no dependency, for Spark's "packages" option. -->
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>flatten-maven-plugin</artifactId>
          <version>1.7.3</version>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>flatten</goal>
              </goals>
              <configuration>
                <outputDirectory>${project.build.directory}</outputDirectory>
                <pomElements>
                  <dependencies>remove</dependencies>
                  <description>expand</description>
                </pomElements>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>

    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <proc>none</proc>
          <!-- These bring in what they use. Other tests may need a newer Spark. -->
          <testIncludes>
            <include>**/LinkageTest.java</include>
            <include>**/VersionSuite.java</include>
            <include>**/WideningTest.java</include>
            <include>**/${test}.java</include>
          </testIncludes>
          <skip>${suite.skip}</skip>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <!-- The stub of Spark's Exchange is only for javac. -->
          <excludes>
            <exclude>org/apache/spark/**</exclude>
          </excludes>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.6.1</version>
        <configuration>
          <skipTests>${suite.skip}</skipTests>
          <includes>
            <include>**/LinkageTest.java</include>
            <include>**/VersionSuite.java</include>
            <include>**/WideningTest.java</include>
          </includes>
          <classesDirectory>${project.build.directory}/${project.artifactId}.jar</classesDirectory>
          <workingDirectory>${connector}</workingDirectory>
          <argLine>"@${connector}/src/test/jvm.options"</argLine>
          <useModulePath>false</useModulePath>
        </configuration>
        <executions>
          <execution>
            <id>default-test</id>
            <phase>integration-test</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <!-- The modules, and not this folder, which has no ../port.xml. -->
      <id>module</id>
      <activation>
        <file>
          <exists>${basedir}/../port.xml</exists>
        </file>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-antrun-plugin</artifactId>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>flatten-maven-plugin</artifactId>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>spark-suites</id>
      <activation>
        <property>
          <name>spark.suites</name>
        </property>
      </activation>
      <properties>
        <suite.skip>false</suite.skip>
      </properties>
    </profile>
  </profiles>
</project>
