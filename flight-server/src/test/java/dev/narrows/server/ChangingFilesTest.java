package dev.narrows.server;

import static org.apache.arrow.flight.FlightStatusCode.INVALID_ARGUMENT;
import static org.apache.arrow.flight.FlightStatusCode.NOT_FOUND;
import static org.apache.arrow.flight.FlightStatusCode.UNAUTHORIZED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.arrow.flight.FlightInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same query is sent before and after each change, so that every cache is in play. */
class ChangingFilesTest extends ServerFixture {
  private static final String QUERY = "SELECT * FROM t";

  @Test
  void anEmptyDirectoryServes() throws Exception {
    assertThat(rows("SELECT 1 + 1")).containsExactly("2");
    assertThat(rows(sqlClient.getTables(null, "public", null, null, true))).isEmpty();
  }

  @Test
  void eachRunReadsTheClock() throws Exception {
    FlightInfo info = sqlClient.execute("SELECT now()");
    for (int run = 0; run < 2; run++) {
      Instant before = Instant.now().truncatedTo(ChronoUnit.MICROS);
      long microseconds = Long.parseLong(rows(info).getFirst());

      assertThat(Instant.EPOCH.plus(microseconds, ChronoUnit.MICROS))
          .isBetween(before, Instant.now());
    }
  }

  @Test
  void aTableIsAddedReplacedAndRemoved() throws Exception {
    assertFails(() -> rows(QUERY), NOT_FOUND, "TABLE_NOT_FOUND");
    Path file = write("t.parquet", "SELECT 1 AS a");
    assertThat(rows(QUERY)).containsExactly("1");

    Files.move(
        write("new.parquet", "SELECT 'x' AS a, 2 AS b"), file, StandardCopyOption.ATOMIC_MOVE);
    assertThat(rows(QUERY)).containsExactly("x,2");

    Files.delete(file);
    assertFails(() -> rows(QUERY), NOT_FOUND, "TABLE_NOT_FOUND");
  }

  @Test
  void aTableAppearsWhoseNameFitsBetter() throws Exception {
    write("T.parquet", "SELECT 1 AS a");
    assertThat(rows(QUERY)).containsExactly("1");
    assumeThat(data.resolve("t.parquet")).as("names that differ in case").doesNotExist();

    write("t.parquet", "SELECT 2 AS a");

    assertThat(rows(QUERY)).containsExactly("2");
  }

  @Test
  void aFileIsRewrittenInPlaceWithTheSameSizeAndTime() throws Exception {
    Path file = write("t.parquet", "SELECT 1 AS a");
    byte[] other = Files.readAllBytes(write("other.parquet", "SELECT 2 AS a"));
    FileTime modified = Files.getLastModifiedTime(file);
    assertThat(file).hasSize(other.length);
    assertThat(rows(QUERY)).containsExactly("1");

    Files.write(file, other);
    Files.setLastModifiedTime(file, modified);

    assertThat(rows(QUERY)).containsExactly("2");
  }

  @Test
  void aFileIsAddedToAFolder() throws Exception {
    Files.createDirectory(data.resolve("t"));
    write("t/1.parquet", "SELECT 1 AS a");
    assertThat(rows(QUERY)).containsExactly("1");

    write("t/2.parquet", "SELECT 2 AS a");

    assertThat(rows(QUERY)).containsExactly("1", "2");
  }

  @Test
  void aNameComesToMeanAnotherTable() throws Exception {
    write("T.parquet", "SELECT 1 AS a");
    assertThat(rows(QUERY)).containsExactly("1");

    write("t.parquet", "SELECT 2 AS a");

    assertThat(rows(QUERY)).containsExactly("2");
  }

  @Test
  void aTicketReadsNewRowsButRefusesNewColumns() throws Exception {
    write("t.parquet", "SELECT 1 AS a");
    FlightInfo info = sqlClient.execute(QUERY);
    try (var prepared = sqlClient.prepare(QUERY)) {
      write("t.parquet", "SELECT 2 AS a");
      assertThat(rows(info)).containsExactly("2");

      write("t.parquet", "SELECT 'x' AS a");
      assertFails(() -> rows(info), INVALID_ARGUMENT, "SCHEMA_MISMATCH: ");
      assertFails(prepared::execute, INVALID_ARGUMENT, "SCHEMA_MISMATCH: ");
    }
  }

  @Test
  void aTicketIsRefusedOnceItsPathLeadsOutside(@TempDir Path outside) throws Exception {
    String query = "SELECT * FROM '*.parquet'";
    Path file = write("t.parquet", "SELECT 1 AS a");
    FlightInfo info = sqlClient.execute(query);
    assertThat(rows(info)).containsExactly("1");
    Files.createSymbolicLink(file, Files.move(file, outside.resolve("t.parquet")));
    assertFails(() -> rows(info), UNAUTHORIZED, "PERMISSION_DENIED: ");
    assertFails(() -> rows(open(query)), UNAUTHORIZED, "PERMISSION_DENIED: ");
    assertFails(() -> rows(QUERY), UNAUTHORIZED, "PERMISSION_DENIED: ");
  }

  @Test
  void aBrokenFileFailsOnlyItsReaders() throws Exception {
    write("good.parquet", "SELECT 1 AS a");
    Files.writeString(data.resolve("t.parquet"), "not Parquet at all");

    assertFails(() -> rows(QUERY), INVALID_ARGUMENT, "UNREADABLE_FILE: ", "t.parquet");
    assertThat(rows("SELECT * FROM GOOD")).containsExactly("1");

    write("t.parquet", "SELECT 2 AS a");
    assertThat(rows(QUERY)).containsExactly("2");
  }
}
