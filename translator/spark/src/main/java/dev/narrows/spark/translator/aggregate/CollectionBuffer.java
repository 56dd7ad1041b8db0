package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Extension;
import dev.narrows.spark.translator.expression.Literals;
import dev.narrows.spark.translator.expression.Nested;
import dev.narrows.spark.translator.expression.Scope;
import dev.narrows.spark.translator.expression.Term;
import dev.narrows.spark.translator.expression.Terms;
import dev.narrows.spark.translator.expression.Types;
import dev.narrows.spark.translator.expression.Unsupported;
import dev.narrows.spark.translator.function.ArrayOrders;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectList;
import org.apache.spark.sql.catalyst.expressions.aggregate.CollectSet;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;

/** A serialized row, whose only field is the array of the values so far. */
abstract class CollectionBuffer<F extends AggregateFunction> implements Buffer<F> {
  private static final Extension NESTED = Extension.SPARK_NESTED;

  abstract DataType elementType(F function);

  /** The values of a group's rows. */
  abstract Term collect(F function, AggregateCall call);

  /** The values of a group's buffers, each of which is given as an array. */
  Term combine(F function, Term part, AggregateCall call) {
    return concatenate(part, call.inInputOrder());
  }

  @Override
  public List<Term> fill(F function, AggregateCall call) {
    return serialize(collect(function, call).as(arrayType(function)), call);
  }

  @Override
  public List<Term> merge(F function, List<Term> slots, AggregateCall call) {
    return serialize(values(function, slots, call), call);
  }

  @Override
  public Term finish(F function, List<Term> slots, AggregateCall call) {
    return values(function, slots, call);
  }

  @Override
  public boolean dependsOnOrder(F function) {
    return true;
  }

  private Term values(F function, List<Term> slots, AggregateCall call) {
    DataType type = Nested.structType(List.of(arrayType(function)));
    Term row = call.function("spark_deserialize").of(slots).returning(type);
    return combine(function, Terms.member(row, 0), call);
  }

  private DataType arrayType(F function) {
    DataType element = elementType(function);
    // The engine has booleans in their place, which take less room.
    Unsupported.when(hasVoid(element), "A buffer with values of the type void");
    return DataTypes.createArrayType(element);
  }

  private static boolean hasVoid(DataType type) {
    return type instanceof NullType
        || Types.members(type).stream().anyMatch(CollectionBuffer::hasVoid);
  }

  private static List<Term> serialize(Term values, AggregateCall call) {
    Term row = Nested.struct(List.of(values));
    return List.of(call.function("spark_serialize").of(row).returning(DataTypes.BinaryType));
  }

  /** The elements of all of a group's lists. */
  static Term concatenate(Term part, AggregateCall call) {
    Scope scope = call.scope();
    Term parts =
        call.measure(Extension.NARROWS, "array_agg", DataTypes.createArrayType(part.type()), part);
    return CollectingFunctions.orEmpty(
        scope.call(NESTED, "spark_flatten").of(parts).returning(part.type()), scope);
  }

  static final class OfList extends CollectionBuffer<CollectList> {
    @Override
    DataType elementType(CollectList function) {
      return function.bufferElementType();
    }

    @Override
    Term collect(CollectList function, AggregateCall call) {
      return CollectingFunctions.list(function, call);
    }
  }

  static final class OfSet extends CollectionBuffer<CollectSet> {
    @Override
    Term collect(CollectSet function, AggregateCall call) {
      return CollectingFunctions.set(function, call);
    }

    /** Sorted first, for the types whose place in Spark's hash table is not known. */
    @Override
    Term combine(CollectSet function, Term part, AggregateCall call) {
      Scope scope = call.scope();
      DataType type = part.type();
      Term settled =
          Zeros.areSigned(Nested.elementType(part))
              ? Nested.map(part, value -> CollectingFunctions.settled(value, call), scope)
              : part;
      Term distinct =
          scope.call(NESTED, "spark_array_distinct").of(concatenate(settled, call)).returning(type);
      Term sorted = ArrayOrders.sortBy(distinct, distinct, "ASC_NULLS_FIRST", scope);
      Term largest =
          call.measure(Extension.ARITHMETIC, "max", DataTypes.LongType, Nested.size(part, scope));
      return call.function("spark_in_set_order")
          .of(sorted, scope.coalesce(largest, Literals.of(0L)))
          .returning(type);
    }

    @Override
    DataType elementType(CollectSet function) {
      DataType element = function.child().dataType();
      CollectingFunctions.requireSupported(function);
      // Spark keeps binaries in another form, and from 4.2 on floats too.
      Unsupported.when(
          !function.bufferElementType().equals(element),
          "The buffer of a collect_set of the type " + element.typeName());
      return element;
    }

    @Override
    public boolean dependsOnOrder(CollectSet function) {
      return false;
    }
  }
}
