package dev.narrows.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcDatabase;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;

/** ADBC's Flight SQL driver. */
@SuppressWarnings("try") // ADBC declares that closing may be interrupted.
class AdbcTest extends Servers {
  @Test
  void theExampleRunsWithAndWithoutTlsAndALogin() throws Exception {
    for (Access access : all) {
      assertThat(outputOf(out -> AdbcExample.run(access.address(), access.environment(), out)))
          .containsExactly("n_name", "FRANCE", "GERMANY");
    }
    assertThatThrownBy(() -> AdbcExample.run(guarded.address(), wrongPassword(), System.out))
        .hasStackTraceContaining("password is wrong");
  }

  /** The driver sends no login when it runs a prepared statement. */
  @Test
  void browsesPreparesAndKeepsASession() throws Exception {
    try (BufferAllocator allocator = new RootAllocator();
        AdbcDatabase database = AdbcExample.open(open.address(), open.environment(), allocator);
        AdbcConnection connection = database.connect();
        AdbcStatement statement = connection.createStatement()) {
      assertThat(
              text(
                  connection.getObjects(
                      AdbcConnection.GetObjectsDepth.TABLES, null, "public", "region", null, null)))
          .contains("narrows", "region")
          .doesNotContain("nation");

      statement.setSqlQuery(
          "CREATE TEMP TABLE keys AS SELECT r_regionkey AS k, r_name FROM region");
      assertThat(statement.executeUpdate().getAffectedRows()).isEqualTo(5);
      statement.setSqlQuery("SELECT r_name FROM keys WHERE k = ?");
      statement.prepare();
      try (VectorSchemaRoot values =
          VectorSchemaRoot.create(statement.getParameterSchema(), allocator)) {
        ((BigIntVector) values.getVector(0)).setSafe(0, 3);
        values.setRowCount(1);
        statement.bind(values);
        assertThat(text(statement.executeQuery().getReader())).isEqualTo("r_name\nEUROPE\n");
      }
    }
  }

  private static String text(ArrowReader rows) throws IOException {
    try (rows) {
      StringBuilder text = new StringBuilder();
      VectorSchemaRoot batch = rows.getVectorSchemaRoot();
      while (rows.loadNextBatch()) {
        text.append(batch.contentToTSVString());
      }
      return text.toString();
    }
  }
}
