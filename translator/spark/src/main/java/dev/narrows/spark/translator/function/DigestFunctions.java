package dev.narrows.spark.translator.function;

import static dev.narrows.spark.translator.function.TextFunctions.own;

import dev.narrows.spark.translator.expression.ExpressionTable;
import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Scala;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Unsupported;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.Crc32;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionImplUtils;
import org.apache.spark.sql.catalyst.expressions.Md5;
import org.apache.spark.sql.catalyst.expressions.Sha1;
import org.apache.spark.sql.catalyst.expressions.Sha2;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.DataTypes;

/** Digests, checksums and ciphers. */
final class DigestFunctions {
  private static final Map<Integer, String> SHA2_BY_BITS =
      Map.of(0, "SHA256", 224, "SHA224", 256, "SHA256", 384, "SHA384", 512, "SHA512");
  private static final Map<String, String> PADDING_BY_MODE =
      Map.of("ECB", "PKCS", "CBC", "PKCS", "GCM", "NONE");

  private DigestFunctions() {}

  static void addTo(ExpressionTable table) {
    table
        .add(Md5.class, (digest, scope) -> digest("MD5", digest.child(), scope))
        .add(Sha1.class, (digest, scope) -> digest("SHA1", digest.child(), scope))
        .add(Sha2.class, DigestFunctions::sha2)
        .add(Crc32.class, own("spark_crc32"))
        .addStatic(ExpressionImplUtils.class, "isLuhnNumber", own("spark_luhn_check"))
        .addStatic(ExpressionImplUtils.class, "aesEncrypt", DigestFunctions::encrypt)
        .addStatic(ExpressionImplUtils.class, "aesDecrypt", DigestFunctions::decrypt);
  }

  private static Term digest(String algorithm, Expression bytes, Scope scope) {
    Term digest =
        scope
            .call(Extension.NARROWS, "digest")
            .enumeration(algorithm)
            .of(bytes)
            .returning(DataTypes.BinaryType);
    return scope
        .call(Extension.NARROWS, "encode")
        .enumeration("HEX")
        .of(digest)
        .returning(DataTypes.StringType);
  }

  private static Term sha2(Sha2 digest, Scope scope) {
    String algorithm =
        TextConstants.integer(digest.right())
            .map(SHA2_BY_BITS::get)
            .orElseThrow(() -> Unsupported.of("A length of sha2 that varies or is not valid"));
    return digest(algorithm, digest.left(), scope);
  }

  /** The arguments are the bytes, key, mode, padding, vector and associated data. */
  private static Term encrypt(StaticInvoke cipher, Scope scope) {
    List<Expression> arguments = Scala.list(cipher.arguments());
    String mode = modeOf(arguments);
    Expression vector = arguments.get(4);
    boolean lacksVector =
        vector.foldable()
            && Scope.constant(vector, "A vector")
                .filter(bytes -> ((byte[]) bytes).length == 0)
                .isPresent();
    Unsupported.when(lacksVector && !mode.equals("ECB"), "Encrypting with a random vector");
    return scope
        .call(Extension.SPARK_TEXT, "spark_aes_encrypt")
        .enumeration(mode)
        .of(arguments.get(0), arguments.get(1), vector, arguments.get(5))
        .returning(cipher.dataType());
  }

  /** The same arguments, but for the vector. */
  private static Term decrypt(StaticInvoke cipher, Scope scope) {
    List<Expression> arguments = Scala.list(cipher.arguments());
    return Mode.ANSI
        .onError(scope.call(Extension.SPARK_TEXT, "spark_aes_decrypt"))
        .enumeration(modeOf(arguments))
        .of(arguments.get(0), arguments.get(1), arguments.get(4))
        .returning(cipher.dataType());
  }

  private static String modeOf(List<Expression> arguments) {
    String mode = upperCase(arguments.get(2));
    String padding = upperCase(arguments.get(3));
    Unsupported.when(
        !PADDING_BY_MODE.containsKey(mode)
            || !(padding.equals("DEFAULT") || padding.equals(PADDING_BY_MODE.get(mode))),
        "A mode or padding of AES that varies or is not valid");
    return mode;
  }

  private static String upperCase(Expression word) {
    return TextConstants.string(word).orElse("").toUpperCase(Locale.ROOT);
  }
}
