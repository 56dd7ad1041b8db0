package dev.narrows.server;

import com.google.gson.Gson;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Actions of a Delta log, as its protocol spells them. */
final class DeltaLog {
  private static final String Z85 =
      "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#";

  private static final int PORTABLE_BITMAP = 1681511377;

  private DeltaLog() {}

  static String nameOf(int version) {
    return "_delta_log/%020d.json".formatted(version);
  }

  static String protocol(String... features) {
    String list = new Gson().toJson(features);
    return """
    {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":%s,"writerFeatures":%s}}
    """
        .formatted(list, list);
  }

  static String metadata(String mapping, List<String> partitionedBy, String... fields) {
    return """
    {"metaData":{"id":"t","format":{"provider":"parquet","options":{}},"schemaString":%s,\
    "partitionColumns":%s,"configuration":{"delta.columnMapping.mode":"%s"}}}
    """
        .formatted(new Gson().toJson(struct(fields)), new Gson().toJson(partitionedBy), mapping);
  }

  static String struct(String... fields) {
    return "{\"type\":\"struct\",\"fields\":[" + String.join(",", fields) + "]}";
  }

  /** Where columns are mapped, the files call it "p" and its id. */
  static String field(String name, String type, int id) {
    return """
    {"name":"%s","type":%s,"nullable":true,"metadata":\
    {"delta.columnMapping.id":%d,"delta.columnMapping.physicalName":"p%d"}}\
    """
        .formatted(name, type.startsWith("{") ? type : '"' + type + '"', id, id);
  }

  static String add(String path, String partitionValues, int... deletedRows) {
    return """
    {"add":{"path":"%s","partitionValues":%s,"size":1,"modificationTime":1,"dataChange":true%s}}
    """
        .formatted(path, partitionValues, deletedRows.length == 0 ? "" : inline(deletedRows));
  }

  static String remove(String path) {
    return "{\"remove\":{\"path\":\"%s\",\"dataChange\":true}}\n".formatted(path);
  }

  private static String inline(int[] rows) {
    RoaringBitmap bitmap = RoaringBitmap.bitmapOf(rows);
    int size = 2 * Integer.BYTES + Long.BYTES + bitmap.serializedSizeInBytes();
    ByteBuffer bytes = ByteBuffer.allocate((size + 3) & -4).order(ByteOrder.LITTLE_ENDIAN);
    bitmap.serialize(bytes.putInt(PORTABLE_BITMAP).putLong(1).putInt(0));
    StringBuilder text = new StringBuilder();
    for (bytes.clear().order(ByteOrder.BIG_ENDIAN); bytes.hasRemaining(); ) {
      long group = Integer.toUnsignedLong(bytes.getInt());
      for (long unit = 85L * 85 * 85 * 85; unit > 0; unit /= 85) {
        text.append(Z85.charAt((int) (group / unit % 85)));
      }
    }
    return """
    ,"deletionVector":{"storageType":"i","pathOrInlineDv":"%s","sizeInBytes":%d,"cardinality":%d}\
    """
        .formatted(text, size, rows.length);
  }
}
