<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.narrows</groupId>
    <artifactId>narrows</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>narrows-cli</artifactId>
  <description>The narrows command</description>

  <properties>
    <!-- The launcher's build sets it. -->
    <sidecar.skip>false</sidecar.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-flight-server</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.narrows</groupId>
      <artifactId>narrows-substrait-fixtures</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-registry-prometheus</artifactId>
      <version>1.18.0</version>
    </dependency>
    <dependency>
      <groupId>com.google.protobuf</groupId>
      <artifactId>protobuf-java-util</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>narrows-cli</finalName>
    <plugins>
      <plugin>
        <!-- The launcher makes its class path from this list. -->
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.9.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputFile>${project.build.directory}/dependencies.txt</outputFile>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <!-- The server in one jar, for the Spark connector to carry. -->
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <id>sidecar</id>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <skip>${sidecar.skip}</skip>
              <outputFile>${project.build.directory}/narrows-sidecar.jar</outputFile>
              <artifactSet>
                <!-- It needs no native TLS, nothing with which Calcite reaches other databases, and neither S3 nor Delta, which Spark reads. -->
                <excludes>
                  <exclude>io.netty:netty-tcnative-*</exclude>
                  <exclude>org.apache.commons:commons-dbcp2</exclude>
                  <exclude>org.apache.commons:commons-pool2</exclude>
                  <exclude>org.apache.httpcomponents.*:*</exclude>
                  <exclude>org.checkerframework:*</exclude>
                  <exclude>software.amazon.*:*</exclude>
                  <exclude>io.delta:*</exclude>
                  <exclude>org.roaringbitmap:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>org.apache.spark:*</artifact>
                  <includes>
                    <include>*.json</include>
                  </includes>
                </filter>
                <!-- Of Hadoop's 50 MB, ORC needs its version, a Configuration, a Path and a few interfaces. -->
                <filter>
                  <artifact>org.apache.hadoop:*</artifact>
                  <includes>
                    <include>common-version-info.properties</include>
                    <include>org/apache/hadoop/conf/*</include>
                    <include>org/apache/hadoop/fs/**</include>
                    <include>org/apache/hadoop/hdfs/client/*</include>
                    <include>org/apache/hadoop/io/*</include>
                    <include>org/apache/hadoop/security/token/*</include>
                    <include>org/apache/hadoop/util/**</include>
                    <include>org/apache/hadoop/*.class</include>
                    <include>org/apache/hadoop/shaded/com/ctc/wstx/**</include>
                    <include>org/apache/hadoop/shaded/org/codehaus/stax2/**</include>
                    <include>org/apache/hadoop/shaded/org/apache/commons/collections4/**</include>
                    <include>org/apache/hadoop/shaded/org/apache/commons/lang3/*</include>
                    <include>org/apache/hadoop/thirdparty/com/google/common/**</include>
                  </includes>
                </filter>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>arrow-git.properties</exclude>
                    <exclude>META-INF/DUMMY.*</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                    <exclude>META-INF/DEPENDENCIES</exclude>
                    <exclude>META-INF/INDEX.LIST</exclude>
                    <exclude>META-INF/io.netty.versions.properties</exclude>
                    <exclude>META-INF/maven/**</exclude>
                    <exclude>META-INF/native-image/**</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ApacheNoticeResourceTransformer"/>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <Multi-Release>true</Multi-Release>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
