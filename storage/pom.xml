<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.stairjoin</groupId>
    <artifactId>stairjoin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>stairjoin-storage</artifactId>
  <description>Reads files into columns.</description>

  <dependencies>
    <dependency>
      <groupId>dev.stairjoin</groupId>
      <artifactId>stairjoin-core</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.0</version>
    </dependency>
    <dependency>
      <groupId>ch.randelshofer</groupId>
      <artifactId>fastdoubleparser</artifactId>
      <version>2.0.1</version>
    </dependency>
  </dependencies>
</project>
