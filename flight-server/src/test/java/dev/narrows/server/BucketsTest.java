package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.EngineSettings;
import dev.narrows.executor.error.ErrorCode;
import dev.narrows.executor.listing.DataSources;
import dev.narrows.executor.listing.S3Store;
import dev.narrows.executor.plan.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/**
 * Tables in a bucket: that of {@code .ci/s3-store} if {@code -Ds3} gives its URL, else a mock's.
 */
class BucketsTest extends TableFixture {
  private static final String ROWS = "SELECT i AS id, md5(i::TEXT) AS note FROM range(100000) r(i)";

  private final String prefix = UUID.randomUUID() + "/";
  private final String folder = "s3://lake/" + prefix;
  private MockStore mock;
  private S3Client client;
  private S3Store store;

  @BeforeEach
  void startStore() throws IOException {
    mock = new MockStore();
    use(System.getProperty("s3", mock.endpoint()));
  }

  @AfterEach
  void stopStore() {
    client.close();
    mock.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.parquet", "t.csv", "t.jsonl.gz"})
  void readsAFile(String name) throws Exception {
    upload(export(name, ROWS, ""));

    assertAgrees("SELECT count(*) AS c, max(note) AS m FROM t WHERE id % 3 = 0", ROWS);
    assertThat(rows("SELECT count(*) FROM '" + folder.replace("s3:", "s3a:") + name + "'"))
        .containsExactly("100000");
  }

  @Test
  void readsFoldersGlobsAndPartitions() throws Exception {
    for (String name :
        List.of("day=1/a b+é%20.csv", "day=1/_hidden.csv", "day=2/b[1].csv", "day=2/README")) {
      upload(text("t/" + name, "n\n5\n"));
    }
    upload(text("t2/c.csv", "n\n7\n"));

    assertThat(engine.engine().snapshot().tableNames()).containsExactly("t", "t2");
    assertThat(rows("SELECT * FROM t")).containsExactly("5,1", "5,2");
    assertThat(rows("SELECT sum(n) FROM '" + folder + "t/**/*.csv'")).containsExactly("10");
    assertThat(rows("SELECT day FROM 't/day={2,3}/*'")).containsExactly("2");
    assertThat(rows("SELECT n FROM 't/day=2/b[1].csv'")).containsExactly("5");
    assertFails("SELECT * FROM 'absent.csv'", ErrorCode.TABLE_NOT_FOUND, "absent.csv");
  }

  @Test
  void listsPageByPage() throws IOException {
    for (int file = 0; file < 7; file++) {
      upload(text("t/" + file + ".csv", "n\n1\n"));
    }

    assertThat(store.list(folder, true, 2)).hasSize(7);
    assertThat(rows("SELECT sum(n) FROM t")).containsExactly("7");
  }

  @Test
  void readsADeltaTableAndNothingInsideIt() throws Exception {
    upload(write("t/p=1/a.parquet", "SELECT i AS id FROM range(3) r(i)"));
    upload(
        text(
            "t/" + DeltaLog.nameOf(0),
            DeltaLog.protocol("deletionVectors")
                + DeltaLog.metadata("none", List.of(), DeltaLog.field("id", "long", 1))
                + DeltaLog.add("p=1/a.parquet", "{}", 1)));

    assertThat(rows("SELECT * FROM t")).containsExactly("0", "2");
    assertFails("SELECT * FROM '" + folder + "t/p=1/a.parquet'", ErrorCode.UNSUPPORTED, "Delta");
  }

  @Test
  void aFileOfTheSameSizeIsNotServedStale() throws IOException {
    upload(text("t.csv", "n\n1\n"));
    assertThat(rows("SELECT n FROM t")).containsExactly("1");

    upload(text("t.csv", "n\n2\n"));
    assertThat(rows("SELECT n FROM t")).containsExactly("2");
  }

  @Test
  void onlyWhatIsAllowedIsAskedFor() {
    use(mock.endpoint());
    restart(
        DataSources.NONE.allowing(Location.parse(folder + "open", false)).withBuckets(store),
        SETTINGS);

    for (String path :
        List.of(folder + "opener/a.csv", folder + "*/a.csv", "s3://lake", "s3://*/a.csv")) {
      assertFails("SELECT * FROM '" + path + "'", ErrorCode.PERMISSION_DENIED);
    }
    assertFails("SELECT * FROM '" + folder + "open/../a.csv'", ErrorCode.UNSUPPORTED, "'..'");
    assertThat(mock.requests).isEmpty();
  }

  @Test
  void fetchesInFewRequestsAndOnlyOnce() throws Exception {
    use(mock.endpoint());
    upload(write("t.parquet", ROWS));
    String query = "SELECT max(note), sum(id) FROM t";

    List<String> answer = rows(query);
    assertThat(mock.requests)
        .filteredOn(request -> request.contains("bytes="))
        .hasSizeBetween(1, 12);
    mock.requests.clear();
    assertThat(rows(query)).isEqualTo(answer);
    assertThat(mock.requests).noneMatch(request -> request.contains("bytes="));
  }

  @Test
  void triesAgainAfterARefusalOrABreak() throws IOException {
    use(mock.endpoint());
    upload(text("t.csv", "n\n1\n2\n"));
    mock.refusals.set(1);
    mock.breaks.set(1);

    assertThat(rows("SELECT sum(n) FROM t")).containsExactly("3");
    assertThat(mock.breaks).hasValueLessThan(0);
  }

  @Test
  void aFileThatChangesUnderAQueryFailsIt() throws IOException {
    use(mock.endpoint());
    upload(text("t.csv", "n\n1\n"));
    mock.beforeRead = () -> mock.objects.put(prefix + "t.csv", "n\n2\n".getBytes(UTF_8));

    assertFails("SELECT n FROM t", ErrorCode.FILE_CHANGED, "t.csv");
  }

  private void use(String endpoint) {
    if (client != null) {
      client.close();
    }
    Consumer<S3ClientBuilder> settings = MockStore.settingsFor(endpoint);
    client = S3Client.builder().applyMutation(settings).forcePathStyle(true).build();
    store = new S3Store(settings);
    restart(
        DataSources.of(Location.parse(folder, false)).withBuckets(store),
        EngineSettings.forMemory(1 << 30));
  }

  private void upload(Path file) {
    client.putObject(request -> request.bucket("lake").key(prefix + data.relativize(file)), file);
  }
}
