<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.stairjoin</groupId>
    <artifactId>stairjoin</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>stairjoin-bench</artifactId>
  <description>Benchmarks against DuckDB and stock Calcite.</description>

  <dependencies>
    <dependency>
      <groupId>dev.stairjoin</groupId>
      <artifactId>stairjoin-jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.stairjoin</groupId>
      <artifactId>stairjoin-text</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.stairjoin</groupId>
      <artifactId>stairjoin-match</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
