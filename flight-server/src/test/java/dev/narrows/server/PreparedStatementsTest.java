package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import dev.narrows.server.session.Request;
import dev.narrows.server.session.Statement;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class PreparedStatementsTest {
  private static final Promise PROMISE = new Promise(Request.of(new Statement.Sql("SELECT 1")), 0);

  private Instant now = Instant.EPOCH;
  private final PreparedStatements statements = new PreparedStatements(() -> now);

  @Test
  void aConnectionThatLeaksLosesOnlyItsOwn() {
    ByteString careful = statements.add(PROMISE, "", "careful");
    ByteString leaked = statements.add(PROMISE, "", "leaking");
    for (int count = 0; count < PreparedStatements.MOST_STATEMENTS; count++) {
      statements.add(PROMISE, "", "leaking");
    }
    assertThat(statements.get(careful, "").promise()).isEqualTo(PROMISE);
    assertThatThrownBy(() -> statements.get(leaked, ""))
        .hasMessageContaining("16,384 open statements");
  }

  @Test
  void statementsThatRanOnceGoBeforeThoseThatAreKept() {
    ByteString waiting = statements.add(PROMISE, "", "one");
    ByteString reused = statements.add(PROMISE, "", "one");
    statements.get(reused, "");
    statements.get(reused, "");
    for (int count = 0; count < PreparedStatements.MOST_STATEMENTS; count++) {
      statements.get(statements.add(PROMISE, "", "one"), "");
    }
    assertThat(statements.get(waiting, "").promise()).isEqualTo(PROMISE);
    assertThat(statements.get(reused, "").promise()).isEqualTo(PROMISE);
  }

  @Test
  void onlyAnUnusedStatementExpires() {
    ByteString used = statements.add(PROMISE, "", "one");
    ByteString unused = statements.add(PROMISE, "", "one");
    now = now.plus(PreparedStatements.IDLE_LIMIT);
    statements.get(used, "");
    now = now.plusSeconds(1);
    assertThat(statements.get(used, "").promise()).isEqualTo(PROMISE);
    assertThatThrownBy(() -> statements.get(unused, "")).hasMessageContaining("12 hours");
  }

  @Test
  void anotherUserCannotCloseOne() {
    ByteString handle = statements.add(PROMISE, "ann", "one");
    statements.remove(handle, "bob");
    assertThat(statements.get(handle, "ann").promise()).isEqualTo(PROMISE);
  }
}
