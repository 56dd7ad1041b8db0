package dev.narrows.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** As much of S3 as the tests use, on loopback, with one bucket and faults on demand. */
final class MockStore implements AutoCloseable {
  /** Each is the method, and the range if there is one. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  /** The next so many reads are refused as too many, and as many more are cut short. */
  final AtomicInteger refusals = new AtomicInteger();

  final AtomicInteger breaks = new AtomicInteger();

  /** It runs before each read of a range. */
  volatile Runnable beforeRead = () -> {};

  final NavigableMap<String, byte[]> objects = new ConcurrentSkipListMap<>();
  private final HttpServer server;

  MockStore() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/lake", this::serve);
    server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
    server.start();
  }

  /** Nothing is left to the SDK's search, so no request leaves the machine. */
  static Consumer<S3ClientBuilder> settingsFor(String endpoint) {
    return client ->
        client
            .endpointOverride(URI.create(endpoint))
            .region(Region.US_EAST_1)
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false))
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create("narrows", "only-for-tests")));
  }

  String endpoint() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange call) throws IOException {
    String key = call.getRequestURI().getPath().replaceFirst("/lake/?", "");
    String range = call.getRequestHeaders().getFirst("Range");
    requests.add(call.getRequestMethod() + (range == null ? "" : " " + range));
    call.getResponseHeaders().set("Connection", "close");
    try (call) {
      if (call.getRequestMethod().equals("PUT")) {
        objects.put(key, call.getRequestBody().readAllBytes());
        call.sendResponseHeaders(200, -1);
      } else if (key.isEmpty()) {
        list(call);
      } else if (!objects.containsKey(key)) {
        call.sendResponseHeaders(404, -1);
      } else if (range == null) {
        call.getResponseHeaders().set("ETag", etag(key));
        call.getResponseHeaders().set("Content-Length", "" + objects.get(key).length);
        call.sendResponseHeaders(200, -1);
      } else {
        read(call, key, range.substring("bytes=".length()).split("-", -1));
      }
    }
  }

  private void read(HttpExchange call, String key, String[] range) throws IOException {
    beforeRead.run();
    if (refusals.getAndDecrement() > 0) {
      call.sendResponseHeaders(503, -1);
    } else if (!etag(key).equals(call.getRequestHeaders().getFirst("If-Match"))) {
      call.sendResponseHeaders(412, -1);
    } else {
      int first = Integer.parseInt(range[0]);
      int length = Integer.parseInt(range[1]) - first + 1;
      call.getResponseHeaders().set("ETag", etag(key));
      call.sendResponseHeaders(206, length);
      call.getResponseBody()
          .write(objects.get(key), first, breaks.getAndDecrement() > 0 ? length / 2 : length);
    }
  }

  /** Its pages are short, as a store's may be. */
  private void list(HttpExchange call) throws IOException {
    Map<String, String> query =
        Maps.transformValues(
            Splitter.on('&').withKeyValueSeparator('=').split(call.getRequestURI().getRawQuery()),
            value -> URLDecoder.decode(value, UTF_8));
    String prefix = query.getOrDefault("prefix", "");
    List<String> names =
        objects.keySet().stream()
            .filter(key -> key.startsWith(prefix))
            .map(
                key -> {
                  int slash =
                      query.containsKey("delimiter") ? key.indexOf('/', prefix.length()) : -1;
                  return slash < 0 ? key : key.substring(0, slash + 1);
                })
            .distinct()
            .toList();
    int first = Integer.parseInt(query.getOrDefault("continuation-token", "0"));
    int end = Math.min(names.size(), first + 3);
    StringBuilder page = new StringBuilder("<ListBucketResult><EncodingType>url</EncodingType>");
    for (String name : names.subList(first, end)) {
      String encoded = URLEncoder.encode(name, UTF_8);
      page.append(
          objects.containsKey(name)
              ? "<Contents><Key>%s</Key><ETag>%s</ETag><Size>%d</Size></Contents>"
                  .formatted(encoded, etag(name), objects.get(name).length)
              : "<CommonPrefixes><Prefix>%s</Prefix></CommonPrefixes>".formatted(encoded));
    }
    page.append(
        "<IsTruncated>%s</IsTruncated><NextContinuationToken>%d</NextContinuationToken></ListBucketResult>"
            .formatted(end < names.size(), end));
    byte[] body = page.toString().getBytes(UTF_8);
    call.sendResponseHeaders(200, body.length);
    call.getResponseBody().write(body);
  }

  private String etag(String key) {
    return "\"" + Arrays.hashCode(objects.get(key)) + "\"";
  }
}
