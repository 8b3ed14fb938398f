<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.stairjoin</groupId>
    <artifactId>stairjoin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>stairjoin-storage</artifactId>
  <description>Reads files and databases into columns.</description>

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
    <!-- Parquet's encodings and metadata. The module that opens files would bring in Hadoop. -->
    <dependency>
      <groupId>org.apache.parquet</groupId>
      <artifactId>parquet-column</artifactId>
      <version>1.18.2</version>
    </dependency>
    <!-- Snappy, Zstandard and LZ4 with no native code. Later versions need Java 22. -->
    <dependency>
      <groupId>io.airlift</groupId>
      <artifactId>aircompressor</artifactId>
      <version>2.0.3</version>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <version>42.7.15</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
