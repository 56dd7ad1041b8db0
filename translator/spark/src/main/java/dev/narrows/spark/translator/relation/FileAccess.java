package dev.narrows.spark.translator.relation;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.spark.SparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.util.SerializableConfiguration;
import scala.reflect.ClassTag;

/**
 * What a task needs to read a scan's files through Hadoop. The server is told only the handle,
 * which is the same for scans of one user and one configuration, and gives neither away.
 */
public final class FileAccess implements Serializable {
  private static final long serialVersionUID = 1;

  /** No file system reads these, so a change of one need not empty the server's cache. */
  private static final String OUR_SETTINGS = "spark.narrows.";

  /** It has a secret key, or the handle in a saved plan could confirm a guess at a password. */
  private static final HashFunction DIGEST = Hashing.hmacSha256(randomKey());

  /** Spark removes a broadcast once no plan has it. */
  private static final Cache<String, Broadcast<SerializableConfiguration>> BROADCASTS =
      CacheBuilder.newBuilder().weakValues().build();

  private final String handle;
  private final Broadcast<SerializableConfiguration> configuration;

  private FileAccess(String handle, Broadcast<SerializableConfiguration> configuration) {
    this.handle = handle;
    this.configuration = configuration;
  }

  /** The configuration is the one that Spark's own scan would have. */
  static FileAccess of(HadoopFsRelation relation) {
    SparkContext context = relation.sparkSession().sparkContext();
    Configuration configuration =
        relation.sparkSession().sessionState().newHadoopConfWithOptions(relation.options());
    String handle = handleOf(context, configuration);
    return new FileAccess(
        handle,
        BROADCASTS
            .asMap()
            .computeIfAbsent(
                handle,
                unused ->
                    context.broadcast(
                        new SerializableConfiguration(configuration),
                        ClassTag.apply(SerializableConfiguration.class))));
  }

  public String handle() {
    return handle;
  }

  public Configuration configuration() {
    return configuration.value().value();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FileAccess access && handle.equals(access.handle);
  }

  @Override
  public int hashCode() {
    return handle.hashCode();
  }

  private static String handleOf(SparkContext context, Configuration configuration) {
    Map<String, String> settings = new TreeMap<>();
    configuration.forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    settings.keySet().removeIf(key -> key.startsWith(OUR_SETTINGS));

    Hasher digest = DIGEST.newHasher().putLong(context.startTime());
    add(digest, currentUser());
    settings.forEach((key, value) -> add(add(digest, key), value));
    return digest.hash().toString();
  }

  private static String currentUser() {
    try {
      return UserGroupInformation.getCurrentUser().getUserName();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private static Hasher add(Hasher digest, String text) {
    return digest.putInt(text.length()).putString(text, UTF_8);
  }

  private static byte[] randomKey() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return key;
  }
}
