package dev.narrows.executor.format.delta;

import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import dev.narrows.executor.error.QueryException;
import io.delta.kernel.defaults.engine.fileio.FileIO;
import io.delta.kernel.defaults.engine.fileio.InputFile;
import io.delta.kernel.defaults.engine.fileio.OutputFile;
import io.delta.kernel.defaults.engine.fileio.SeekableInputStream;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * Gives Delta Kernel the files that a query may read, wherever they are, and lets it write none.
 */
record KernelFiles(LogFiles files) implements FileIO {
  /** What Kernel is told that the table's path is. */
  static final String ROOT = "table:/root";

  private static final int BLOCK_BYTES = 1 << 20;

  @Override
  public CloseableIterator<FileStatus> listFrom(String path) {
    String folder = path.substring(0, path.lastIndexOf('/') + 1);
    String first = path.substring(folder.length());
    return Utils.toCloseableIterator(
        files.list(relative(folder)).stream()
            .filter(file -> file.name().compareTo(first) >= 0)
            .map(file -> FileStatus.of(folder + file.name(), file.size(), 0))
            .iterator());
  }

  @Override
  public FileStatus getFileStatus(String path) throws IOException {
    return FileStatus.of(path, find(path).size(), 0);
  }

  @Override
  public String resolvePath(String path) {
    return path;
  }

  @Override
  public InputFile newInputFile(String path, long size) {
    return new InputFile() {
      @Override
      public long length() throws IOException {
        return find(path).size();
      }

      @Override
      public String path() {
        return path;
      }

      @Override
      public SeekableInputStream newStream() throws IOException {
        return new BlockStream(find(path));
      }
    };
  }

  @Override
  public Optional<String> getConf(String key) {
    return Optional.empty();
  }

  @Override
  public boolean mkdirs(String path) {
    throw readOnly();
  }

  @Override
  public OutputFile newOutputFile(String path) {
    throw readOnly();
  }

  @Override
  public boolean delete(String path) {
    throw readOnly();
  }

  @Override
  public void copyFileAtomically(String source, String target, boolean overwrites) {
    throw readOnly();
  }

  /** Kernel wraps what we throw at it, so an error of ours is thrown again as it was. */
  static String reasonOf(RuntimeException failure) {
    List<Throwable> causes = Throwables.getCausalChain(failure);
    causes.forEach(cause -> Throwables.throwIfInstanceOf(cause, QueryException.class));
    return String.valueOf(causes.getLast().getMessage()).replace(ROOT, ".");
  }

  LogFiles.Entry find(String path) throws FileNotFoundException {
    return files
        .find(relative(path))
        .orElseThrow(() -> new FileNotFoundException(path + " is missing"));
  }

  private static String relative(String path) {
    return path.startsWith(ROOT + "/") ? path.substring(ROOT.length() + 1) : path;
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("Tables are only read");
  }

  /** Reads in large blocks, since each read may be a request to a store. */
  private static final class BlockStream extends SeekableInputStream {
    private final LogFiles.Entry file;
    private byte[] block = {};
    private long blockStart;
    private long position;

    BlockStream(LogFiles.Entry file) {
      this.file = file;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void seek(long newPosition) {
      position = newPosition;
    }

    @Override
    public void readFully(byte[] target, int offset, int length) throws IOException {
      ByteStreams.readFully(this, target, offset, length);
    }

    @Override
    public int read() throws IOException {
      return load() ? Byte.toUnsignedInt(block[(int) (position++ - blockStart)]) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
      if (!load()) {
        return length == 0 ? 0 : -1;
      }
      int from = (int) (position - blockStart);
      int count = Math.min(length, block.length - from);
      System.arraycopy(block, from, target, offset, count);
      position += count;
      return count;
    }

    @Override
    public long skip(long count) {
      long skipped = Math.max(0, Math.min(count, file.size() - position));
      position += skipped;
      return skipped;
    }

    private boolean load() throws IOException {
      if (position >= file.size()) {
        return false;
      }
      if (position < blockStart || position >= blockStart + block.length) {
        blockStart = position - position % BLOCK_BYTES;
        block = new byte[(int) Math.min(BLOCK_BYTES, file.size() - blockStart)];
        file.read(blockStart, block);
      }
      return true;
    }
  }
}
