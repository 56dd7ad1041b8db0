package dev.narrows.spark;

import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class TpcIT {
  @TestFactory
  Stream<DynamicTest> tpch() throws IOException {
    return TpcQueries.in(Sessions.with(), "tpch");
  }

  @TestFactory
  Stream<DynamicTest> tpcds() throws IOException {
    return TpcQueries.in(Sessions.with(), "tpcds");
  }
}
