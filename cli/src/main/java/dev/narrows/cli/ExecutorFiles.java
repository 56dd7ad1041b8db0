package dev.narrows.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.listing.FileStore;
import dev.narrows.executor.listing.FileVersion;
import dev.narrows.extensions.proto.LentFileReply;
import dev.narrows.extensions.proto.LentFileRequest;
import dev.narrows.extensions.proto.LentFileVersion;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;

/** The files that a sidecar reads through its executor, as {@code lent_files.proto} describes. */
final class ExecutorFiles {
  private static final int POLL_MILLISECONDS = 100;

  private final InetSocketAddress executor;
  private final String token;

  /** There are as many as requests have ever been under way at once. */
  private final Deque<Socket> idle = new ConcurrentLinkedDeque<>();

  ExecutorFiles(int port, String token) {
    executor = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port);
    this.token = token;
  }

  FileStore storeOf(String handle) {
    return new Store(this, handle);
  }

  private LentFileVersion ask(LentFileRequest request, List<byte[]> targets) throws IOException {
    LentFileReply reply;
    try {
      reply = exchange(request, targets);
    } catch (IOException broken) {
      throw failure(request, "the executor has stopped serving it (" + broken + ")");
    }
    return switch (reply.getOutcomeCase()) {
      case VERSION -> reply.getVersion();
      case GONE -> throw new NoSuchFileException(request.getUri());
      case FAILURE, OUTCOME_NOT_SET -> throw failure(request, reply.getFailure());
    };
  }

  private LentFileReply exchange(LentFileRequest request, List<byte[]> targets) throws IOException {
    Socket socket = Objects.requireNonNullElseGet(idle.poll(), () -> new Socket(Proxy.NO_PROXY));
    try {
      if (!socket.isConnected()) {
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(POLL_MILLISECONDS);
        socket.connect(executor);
        socket.getOutputStream().write((token + "\n").getBytes(UTF_8));
      }
      request.writeDelimitedTo(socket.getOutputStream());
      DataInputStream input = new DataInputStream(new Cancellable(socket.getInputStream()));
      LentFileReply reply = LentFileReply.parseDelimitedFrom(input);
      if (reply == null) {
        throw new EOFException();
      }
      if (reply.hasVersion()) {
        for (byte[] target : targets) {
          input.readFully(target);
        }
      }
      idle.push(socket);
      return reply;
    } catch (IOException | RuntimeException failure) {
      socket.close();
      throw failure;
    }
  }

  /** This kind tells the engine that the file itself may be sound, and worth another try. */
  private static FileSystemException failure(LentFileRequest request, String reason) {
    return new FileSystemException(request.getUri(), null, reason);
  }

  /** A store may stall for minutes, and a cancelled query must give its workers back. */
  private static final class Cancellable extends InputStream {
    private final InputStream socket;

    Cancellable(InputStream socket) {
      this.socket = socket;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      while (true) {
        try {
          return socket.read(target, offset, length);
        } catch (SocketTimeoutException _) {
          Cancellation.check();
        }
      }
    }
  }

  /** A handle stands for one user and one configuration, so it decides what may be shared. */
  private record Store(ExecutorFiles files, String handle) implements FileStore {
    @Override
    public FileVersion version(String uri) throws IOException {
      LentFileVersion version = files.ask(request(uri).build(), List.of());
      Instant modified = Instant.ofEpochMilli(version.getModified());
      String etag = version.getEtag().isEmpty() ? null : version.getEtag();
      return new FileVersion(FileVersion.Kind.FILE, etag, version.getSize(), modified, modified);
    }

    @Override
    public void read(String uri, FileVersion version, long position, List<byte[]> targets)
        throws IOException {
      LentFileRequest.Builder request = request(uri);
      request
          .getRangeBuilder()
          .setPosition(position)
          .setLength(targets.stream().mapToInt(target -> target.length).sum())
          .getVersionBuilder()
          .setSize(version.size())
          .setModified(version.modified().toEpochMilli())
          .setEtag(Objects.toString(version.key(), ""));
      files.ask(request.build(), targets);
    }

    private LentFileRequest.Builder request(String uri) {
      return LentFileRequest.newBuilder().setHandle(handle).setUri(uri);
    }
  }
}
