package dev.narrows.translator.sql.function;

import dev.narrows.translator.sql.algebra.Family;
import dev.narrows.translator.sql.algebra.Literals;
import dev.narrows.translator.sql.algebra.NestedTypes;
import dev.narrows.translator.sql.algebra.Types;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/**
 * Finds the types of parameters that have no values yet. Each stands as an untyped NULL, and has
 * the type that its context first wants.
 */
public final class Placeholders {
  private static final int MILLISECONDS = 3;
  private static final ScopedValue<Placeholders> CURRENT = ScopedValue.newInstance();

  private final IdentityHashMap<RexNode, Integer> indexes = new IdentityHashMap<>();
  private final Map<Integer, RelDataType> types = new HashMap<>();

  public static void noteWanted(RexNode value, RelDataType type) {
    if (CURRENT.isBound()) {
      Integer index = CURRENT.get().indexes.get(value);
      if (index != null) {
        CURRENT.get().types.putIfAbsent(index, type);
      }
    }
  }

  public void watch(Runnable analysis) {
    ScopedValue.where(CURRENT, this).run(analysis);
  }

  public RexNode standIn(int index) {
    RexNode value = Literals.nullOf(Types.TEXT);
    indexes.put(value, index);
    return value;
  }

  /** It is the widest of its family, since drivers cut a value down to the type without a word. */
  public RelDataType typeOf(int index) {
    return widest(types.getOrDefault(index, Types.TEXT));
  }

  private static RelDataType widest(RelDataType wanted) {
    return switch (Family.of(wanted)) {
      case INTEGER -> Types.BIGINT;
      case FLOAT -> Types.DOUBLE;
      case DECIMAL -> Types.decimal(Types.MAX_PRECISION, wanted.getScale());
      // Arrow's JDBC driver writes milliseconds, whatever unit it is asked for.
      case TIME -> Types.time(MILLISECONDS);
      case TIMESTAMP -> Types.timestamp(MILLISECONDS, Types.isZoned(wanted));
      case LIST -> NestedTypes.list(widest(NestedTypes.partsOf(wanted).getFirst()));
      case TEXT, UUID, MAP, STRUCT -> Types.TEXT;
      default -> wanted;
    };
  }
}
