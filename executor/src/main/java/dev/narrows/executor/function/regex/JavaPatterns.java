package dev.narrows.executor.function.regex;

import dev.narrows.executor.error.QueryException;
import dev.narrows.executor.function.loop.KernelContext;
import dev.narrows.executor.function.loop.PatternShortcut;
import dev.narrows.executor.function.loop.Text;
import dev.narrows.executor.type.Value;
import dev.narrows.executor.vector.BytesVector;
import dev.narrows.executor.vector.FlatVector;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles the patterns of one call in Java's syntax. */
public final class JavaPatterns {
  /** The version of Java to agree with. */
  public static final String SYNTAX = "syntax: JAVA, JAVA_17";

  /** Newer versions know more of these names. Only a constant has been checked by the older. */
  private static final Pattern NAMES = Pattern.compile("\\\\N|\\\\[pP]\\{(?:I|[^}]*=)");

  private final PatternCache<JavaRegex> cache;

  private JavaPatterns(KernelContext context) {
    Syntax syntax = context.binding().hasOption("syntax", "JAVA") ? Syntax.JAVA : Syntax.JAVA_17;
    boolean varies = context.literals().get(1).isEmpty();
    cache =
        new PatternCache<>(
            context,
            (source, memory) -> {
              if (varies && NAMES.matcher(source).find()) {
                throw QueryException.unsupported("A name from Unicode in a pattern that varies");
              }
              return new JavaRegex(source, syntax, memory);
            });
  }

  public static JavaPatterns of(KernelContext context) {
    return new JavaPatterns(context);
  }

  public JavaRegex compile(Text pattern) {
    return cache.compile(pattern);
  }

  /** A test of a pattern that is a literal. */
  public static final class LiteralTest extends PatternShortcut {
    private final JavaPatterns patterns;
    private final boolean isLiteral;
    private @Nullable JavaRegex regex;

    public LiteralTest(KernelContext context) {
      super(context);
      patterns = of(context);
      isLiteral = context.literals().get(1).orElse(Value.NULL) instanceof Value.OfBytes;
    }

    @Override
    public @Nullable FlatVector apply(FlatVector[] arguments, int size) {
      if (!isLiteral || size == 0) {
        return null;
      }
      regex = patterns.compile(new Text.Cursor((BytesVector) arguments[1]).at(0));
      KnownText.Needle required = regex.required();
      return matchAll((BytesVector) arguments[0], size, required.bytes(), required.length());
    }

    @Override
    protected boolean matches(Text text) {
      return Objects.requireNonNull(regex).occursIn(text);
    }
  }
}
