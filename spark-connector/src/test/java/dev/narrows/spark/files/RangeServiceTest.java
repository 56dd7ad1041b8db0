package dev.narrows.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class RangeServiceTest {
  /** A request with no fields is just its length, which is zero. */
  private static final String EMPTY_REQUEST = "\0";

  @Test
  void answersOnlyItsSidecarAndOnlyForARunningTask() throws IOException {
    try (RangeService service = new RangeService("s3cret")) {
      assertThat(replyTo(service, "s3cret\n" + EMPTY_REQUEST)).contains("no running task");
      assertThat(replyTo(service, "s3creT\n" + EMPTY_REQUEST)).isEmpty();
    }
  }

  private static String replyTo(RangeService service, String sent) throws IOException {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port())) {
      socket.getOutputStream().write(sent.getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
