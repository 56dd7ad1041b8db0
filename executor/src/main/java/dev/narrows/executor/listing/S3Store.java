package dev.narrows.executor.listing;

import com.google.common.base.Suppliers;
import com.google.common.base.Throwables;
import com.google.common.io.ByteStreams;
import dev.narrows.executor.error.Cancellation;
import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.plan.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.GetObjectRequest;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** S3 and the stores that speak its protocol, through the AWS SDK, which also retries. */
public final class S3Store implements ObjectStore {
  private static final int MOST_CONNECTIONS = 256;
  private static final Supplier<S3Store> USUAL = Suppliers.memoize(() -> new S3Store(_ -> {}));

  private record Key(String bucket, String name) {
    static Key of(String uri) {
      String[] parts = uri.substring(Location.BUCKET_SCHEME.length()).split("/", 2);
      return new Key(parts[0], parts.length > 1 ? parts[1] : "");
    }
  }

  private final Supplier<S3Client> client;

  /** The settings go over those that the SDK finds by itself. */
  public S3Store(Consumer<S3ClientBuilder> settings) {
    client = Suppliers.memoize(() -> connect(settings));
  }

  /** With the endpoint, the region and the credentials that the SDK finds. */
  public static ObjectStore usual() {
    return USUAL.get();
  }

  @Override
  public FileVersion version(String uri) throws IOException {
    Key key = Key.of(uri);
    try {
      HeadObjectResponse file =
          client.get().headObject(request -> request.bucket(key.bucket()).key(key.name()));
      return version(file.eTag(), file.contentLength(), file.lastModified());
    } catch (SdkException failure) {
      throw translated(uri, failure);
    }
  }

  @Override
  public void read(String uri, FileVersion version, long position, List<byte[]> targets)
      throws IOException {
    Key key = Key.of(uri);
    long length = targets.stream().mapToLong(target -> target.length).sum();
    GetObjectRequest request =
        GetObjectRequest.builder()
            .bucket(key.bucket())
            .key(key.name())
            .range("bytes=%s-%s".formatted(position, position + length - 1))
            .ifMatch((String) version.key())
            .build();
    boolean isSameFile;
    try {
      isSameFile =
          client
              .get()
              .getObject(request, (reply, body) -> fill(targets, length, version, reply, body));
    } catch (SdkException failure) {
      throw translated(uri, failure);
    }
    if (!isSameFile) {
      throw new NoSuchFileException(uri);
    }
  }

  @Override
  public Stream<Listed> list(String prefix, boolean isDeep, int pageSize) {
    Key key = Key.of(prefix);
    ListObjectsV2Request first =
        ListObjectsV2Request.builder()
            .bucket(key.bucket())
            .prefix(key.name())
            .delimiter(isDeep ? null : "/")
            .maxKeys(pageSize)
            .encodingType(EncodingType.URL)
            .build();
    String root = Location.BUCKET_SCHEME + key.bucket() + "/";
    Function<ListObjectsV2Response, ListObjectsV2Response> following =
        last ->
            page(first.toBuilder().continuationToken(last.nextContinuationToken()).build(), prefix);
    return Stream.iterate(
            Optional.of(page(first, prefix)),
            Optional::isPresent,
            last -> last.filter(page -> Boolean.TRUE.equals(page.isTruncated())).map(following))
        .flatMap(page -> entries(page.orElseThrow(), root));
  }

  private static S3Client connect(Consumer<S3ClientBuilder> settings) {
    S3ClientBuilder builder =
        S3Client.builder()
            .httpClientBuilder(Apache5HttpClient.builder().maxConnections(MOST_CONNECTIONS))
            .applyMutation(settings);
    boolean isOtherStore;
    try (S3Client probe = builder.build()) {
      isOtherStore = probe.serviceClientConfiguration().endpointOverride().isPresent();
    }
    // Other stores rarely have a host name for each bucket, and the SDK has no variable to say so.
    return builder.forcePathStyle(isOtherStore).crossRegionAccessEnabled(!isOtherStore).build();
  }

  /** Says whether the store, which may ignore a condition, has sent the version that was asked. */
  private static boolean fill(
      List<byte[]> targets,
      long length,
      FileVersion version,
      GetObjectResponse reply,
      AbortableInputStream body) {
    if (!Objects.equals(reply.eTag(), version.key()) || reply.contentLength() != length) {
      body.abort();
      return false;
    }
    try {
      for (byte[] target : targets) {
        Cancellation.check();
        ByteStreams.readFully(body, target);
      }
      return true;
    } catch (IOException broken) {
      throw RetryableException.create("the connection broke", broken);
    }
  }

  private ListObjectsV2Response page(ListObjectsV2Request request, String prefix) {
    Cancellation.check();
    try {
      return client.get().listObjectsV2(request);
    } catch (SdkException failure) {
      throw new UncheckedIOException(translated(prefix, failure));
    }
  }

  private static Stream<Listed> entries(ListObjectsV2Response page, String root) {
    return Stream.concat(
        page.commonPrefixes().stream()
            .map(folder -> new Listed(root + folder.prefix(), FileVersion.OF_PREFIX)),
        page.contents().stream()
            .map(
                file ->
                    new Listed(
                        root + file.key(),
                        version(file.eTag(), file.size(), file.lastModified()))));
  }

  /**
   * A listing gives finer times than a request for one file, so beside an ETag they are left out.
   */
  private static FileVersion version(@Nullable String etag, long size, Instant modified) {
    Instant time = etag == null ? modified : Instant.EPOCH;
    return new FileVersion(FileVersion.Kind.FILE, etag, size, time, time);
  }

  /** These kinds tell the engine that the file itself may be sound, and worth another try. */
  private static FileSystemException translated(String uri, SdkException failure) {
    Throwables.getCausalChain(failure)
        .forEach(cause -> Throwables.throwIfInstanceOf(cause, QueryException.class));
    int status = failure instanceof S3Exception refusal ? refusal.statusCode() : 0;
    return switch (status) {
      case HttpURLConnection.HTTP_NOT_FOUND, HttpURLConnection.HTTP_PRECON_FAILED ->
          new NoSuchFileException(uri, null, "there is no such bucket or key");
      case HttpURLConnection.HTTP_FORBIDDEN ->
          new AccessDeniedException(uri, null, "the store denies access with these credentials");
      default -> new FileSystemException(uri, null, failure.getMessage());
    };
  }
}
