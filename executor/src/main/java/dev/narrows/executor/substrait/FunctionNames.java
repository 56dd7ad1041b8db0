package dev.narrows.executor.substrait;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.narrows.executor.error.QueryException;
import dev.narrows.extensions.NarrowsFunctions;
import io.substrait.proto.Plan;
import io.substrait.proto.SimpleExtensionDeclaration;
import io.substrait.proto.SimpleExtensionDeclaration.ExtensionFunction;
import io.substrait.proto.SimpleExtensionURN;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions that a plan declares, by anchor. */
final class FunctionNames {
  /** Where plans before Substrait 0.85 have their extension URIs, and their references to them. */
  static final int URI_FIELD = 1;

  private static final Pattern STANDARD =
      Pattern.compile(
          "extension:io\\.substrait:functions_\\w+"
              + "|/functions_\\w+\\.yaml"
              + "|https://github\\.com/substrait-io/substrait/blob/[\\w.]+/extensions/"
              + "(functions_\\w+\\.yaml)?");

  private final Map<Integer, String> urns = new HashMap<>();
  private final Map<Integer, String> uris = new HashMap<>();
  private final Map<Integer, ExtensionFunction> functions = new HashMap<>();

  FunctionNames(Plan plan) {
    for (SimpleExtensionURN urn : plan.getExtensionUrnsList()) {
      declare(urns, urn.getExtensionUrnAnchor(), urn.getUrn());
    }
    for (ByteString bytes : plan.getUnknownFields().getField(URI_FIELD).getLengthDelimitedList()) {
      SimpleExtensionURN uri = parseUri(bytes);
      declare(uris, uri.getExtensionUrnAnchor(), uri.getUrn());
    }
    for (SimpleExtensionDeclaration declaration : plan.getExtensionsList()) {
      if (declaration.hasExtensionFunction()) {
        ExtensionFunction function = declaration.getExtensionFunction();
        declare(functions, function.getFunctionAnchor(), function);
      }
    }
  }

  /** The name without its signature, which producers spell in too many ways to be of use. */
  String baseName(int anchor) {
    ExtensionFunction function = functions.get(anchor);
    if (function == null) {
      throw Refusal.invalid("The function_reference " + anchor + " is not declared");
    }
    String extension = extensionOf(function);
    if (extension == null) {
      throw QueryException.unsupported(
          "The function " + function.getName() + ", declared without an extension URN,");
    }
    if (!NarrowsFunctions.isOurs(extension) && !STANDARD.matcher(extension).matches()) {
      throw QueryException.unsupported(
          "The function " + function.getName() + " of the extension '" + extension + "'");
    }
    if (extension.contains("functions_geometry")) {
      throw QueryException.unsupported(
          "The function "
              + function.getName()
              + " of functions_geometry, whose type is user-defined,");
    }
    int colon = function.getName().indexOf(':');
    return colon < 0 ? function.getName() : function.getName().substring(0, colon);
  }

  private @Nullable String extensionOf(ExtensionFunction function) {
    List<Long> uriReference = function.getUnknownFields().getField(URI_FIELD).getVarintList();
    String urn = urns.get(function.getExtensionUrnReference());
    return urn != null
        ? urn
        : uris.get(uriReference.isEmpty() ? 0 : uriReference.getLast().intValue());
  }

  /** A URI's declaration has the same layout as a URN's. */
  private static SimpleExtensionURN parseUri(ByteString bytes) {
    try {
      return SimpleExtensionURN.parseFrom(bytes);
    } catch (InvalidProtocolBufferException e) {
      throw Refusal.invalid("The plan's extension_uris are damaged: " + e.getMessage());
    }
  }

  private static <T> void declare(Map<Integer, T> declarations, int anchor, T declared) {
    T earlier = declarations.put(anchor, declared);
    if (earlier != null && !earlier.equals(declared)) {
      throw Refusal.invalid("The extension anchor " + anchor + " is declared twice");
    }
  }
}
