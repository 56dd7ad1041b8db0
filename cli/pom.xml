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
                <!-- It needs no native TLS, and nothing with which Calcite reaches other databases. -->
                <excludes>
                  <exclude>io.netty:netty-tcnative-*</exclude>
                  <exclude>org.apache.commons:commons-dbcp2</exclude>
                  <exclude>org.apache.commons:commons-pool2</exclude>
                  <exclude>org.apache.httpcomponents.*:*</exclude>
                  <exclude>org.checkerframework:*</exclude>
                </excludes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>org.apache.spark:*</artifact>
                  <includes>
                    <include>*.json</include>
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
