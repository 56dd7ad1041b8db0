package dev.narrows.spark.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.extensions.proto.LentFileReply;
import dev.narrows.extensions.proto.LentFileRequest;
import java.io.BufferedInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import org.apache.hadoop.io.IOUtils;
import org.apache.spark.util.ThreadUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers one sidecar's requests for files, on loopback, with a thread for each connection. */
public final class RangeService implements AutoCloseable {
  private static final int MOST_BYTES = 16 << 20;
  private static final int MOST_MILLISECONDS_FOR_TOKEN = 10_000;
  private static final int BACKLOG = 1024;
  private static final Logger LOG = LoggerFactory.getLogger(RangeService.class);

  private final byte[] greeting;
  private final ServerSocket listener;
  private final ExecutorService threads = ThreadUtils.newDaemonCachedThreadPool("narrows-files");

  public RangeService(String token) throws IOException {
    greeting = (token + "\n").getBytes(UTF_8);
    listener = new ServerSocket(0, BACKLOG, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    threads.execute(this::accept);
  }

  public int port() {
    return listener.getLocalPort();
  }

  /** Its connections end with the sidecar. */
  @Override
  public void close() {
    IOUtils.closeStream(listener);
    threads.shutdown();
  }

  private void accept() {
    // Once nothing accepts, a connection must be refused rather than left to wait.
    try (listener) {
      while (true) {
        Socket socket = listener.accept();
        threads.execute(() -> converse(socket));
      }
    } catch (IOException | RejectedExecutionException stopped) {
      LOG.debug("The files of tasks are no longer served", stopped);
    }
  }

  private void converse(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(MOST_MILLISECONDS_FOR_TOKEN);
      InputStream input = new BufferedInputStream(socket.getInputStream());
      if (!MessageDigest.isEqual(input.readNBytes(greeting.length), greeting)) {
        return;
      }
      socket.setSoTimeout(0);
      LentFileRequest request;
      while ((request = LentFileRequest.parseDelimitedFrom(input)) != null) {
        answer(request, socket);
      }
    } catch (IOException ended) {
      LOG.debug("A connection for files has ended", ended);
    }
  }

  private static void answer(LentFileRequest request, Socket socket) throws IOException {
    LentFileReply.Builder reply = LentFileReply.newBuilder();
    byte[] bytes = {};
    try {
      HadoopFiles files =
          Loans.find(request.getHandle())
              .orElseThrow(() -> new IOException("no running task reads it"));
      if (request.getRange().getLength() > MOST_BYTES) {
        throw new IOException("a range is past the limit of 16 MB");
      }
      bytes = new byte[request.getRange().getLength()];
      reply.setVersion(files.serve(request, bytes, socket));
    } catch (FileNotFoundException gone) {
      reply.setGone(true);
    } catch (IOException | InterruptedException | RuntimeException | LinkageError failure) {
      LOG.debug("{} could not be read", request.getUri(), failure);
      reply.setFailure(failure.toString());
    }
    reply.build().writeDelimitedTo(socket.getOutputStream());
    if (reply.hasVersion()) {
      socket.getOutputStream().write(bytes);
    }
  }
}
