package dev.narrows.executor.optimizer;

import static dev.narrows.executor.optimizer.Terms.equal;
import static dev.narrows.executor.optimizer.Terms.join;
import static dev.narrows.executor.optimizer.Terms.less;
import static dev.narrows.executor.optimizer.Terms.measure;
import static dev.narrows.executor.optimizer.Terms.number;
import static dev.narrows.executor.optimizer.Terms.where;
import static dev.narrows.executor.optimizer.Terms.xor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.plan.Column;
import dev.narrows.executor.plan.Expression.Literal;
import dev.narrows.executor.plan.JoinType;
import dev.narrows.executor.plan.PlanPrinter;
import dev.narrows.executor.plan.Relation;
import dev.narrows.executor.plan.Relation.Aggregate;
import dev.narrows.executor.plan.Relation.Assignment;
import dev.narrows.executor.plan.Relation.Expand;
import dev.narrows.executor.plan.Relation.Limit;
import dev.narrows.executor.plan.Relation.Measure;
import dev.narrows.executor.plan.Relation.Project;
import dev.narrows.executor.plan.Relation.Shared;
import dev.narrows.executor.plan.Relation.Sort;
import dev.narrows.executor.plan.Relation.UnionAll;
import dev.narrows.executor.plan.RelationCopier;
import dev.narrows.executor.plan.SortKey;
import dev.narrows.executor.type.Type;
import dev.narrows.executor.type.Value;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules that leave less to compute, read or store. */
class RemoveWorkTest extends OptimizerFixture {
  @Test
  void projectsOnlyTheTopRows() {
    Column mixed = allocator.newColumn("mixed", Type.INTEGER);
    Relation project =
        new Project(
            sales, List.of(Assignment.passing(amount), new Assignment(mixed, xor(item, shop))));
    assertPlan(
        new Limit(new Sort(project, List.of(new SortKey(amount, true, true))), 5, 10),
        List.of(mixed),
        """
        Limit 10 offset 5
          Project mixed := bitwise_xor(item, shop)
            TopN 15 by amount desc
              Scan sales [item, shop, amount]
        """);
  }

  @Test
  void removesJoinsWithNothing() {
    assertPlan(
        join(JoinType.LEFT, sales, new Limit(shops, 0, 0), equal(shop, shopId)),
        List.of(item, city),
        """
        Project item, city := null
          Scan sales [item]
        """);
  }

  @Test
  void groupsByIndependentKeysAndCountsOnce() {
    Column mixed = allocator.newColumn("mixed", Type.INTEGER);
    Relation project =
        new Project(
            sales, List.of(Assignment.passing(item), new Assignment(mixed, xor(item, number(1)))));
    Measure rows = measure(allocator, "count");
    Measure ones = measure(allocator, "count", number(1));
    assertPlan(
        new Aggregate(project, List.of(item, mixed), List.of(rows, ones)),
        List.of(mixed, rows.column(), ones.column()),
        """
        Project count, mixed := bitwise_xor(item, 1)
          Aggregate [item] count := count()
            Scan sales [item]
        """);
  }

  @Test
  void sharesAnAggregateAndStoresWhatAnyUseReads() {
    Measure sum = measure(allocator, "sum", amount);
    Relation totals =
        new Aggregate(
            where(sales, less(item, number(9))),
            List.of(shop),
            List.of(sum, measure(allocator, "min", item)));
    Relation again = new RelationCopier(allocator).copy(totals);
    Measure most = measure(allocator, "max", again.output().get(1));
    assertPlan(
        join(
            JoinType.INNER,
            totals,
            new Aggregate(again, List.of(), List.of(most)),
            equal(sum.column(), most.column())),
        List.of(shop),
        """
        Join inner on sum = max
          Shared 1 [shop, sum]
            Aggregate [shop#2] sum#2 := sum(amount)
              Scan sales [shop#2, amount] where item < 9
          Aggregate [] max := max(sum#3)
            Shared 1 [shop#3, sum#3]
        """);
  }

  @Test
  void sharesAFilterThatEveryUseOfAnAggregateHas() {
    Measure sum = measure(allocator, "sum", amount);
    Relation small =
        where(new Aggregate(sales, List.of(shop), List.of(sum)), less(sum.column(), number(9)));
    Relation again = new RelationCopier(allocator).copy(small);
    assertPlan(
        join(JoinType.INNER, small, again, equal(shop, again.output().getFirst())),
        List.of(shop),
        """
        Join inner on shop = shop#2
          Shared 1 [shop]
            Project shop#3
              Filter sum < 9
                Aggregate [shop#3] sum := sum(amount)
                  Scan sales [shop#3, amount]
          Shared 1 [shop#2]
        """);
  }

  @Test
  void computesEachSetOfARollupFromAFinerOne() {
    Literal none = new Literal(Type.INTEGER, Value.NULL);
    Column set = allocator.newColumn("set", Type.INTEGER);
    List<Column> keys = List.of(allocator.copyOf(shop), allocator.copyOf(item), set);
    Column value = allocator.copyOf(amount);
    Relation expanded =
        new Expand(
            sales,
            List.of(keys.get(0), keys.get(1), set, value),
            List.of(
                List.of(shop, item, number(0), amount),
                List.of(shop, none, number(1), amount),
                List.of(none, none, number(2), amount)));
    Measure count = measure(allocator, "count", value);
    Relation plan =
        optimize(new Aggregate(expanded, keys, List.of(count)), List.of(count.column()));
    assertThat(
            PlanPrinter.print(plan)
                .lines()
                .map(String::strip)
                .filter(line -> line.matches("(Aggregate|Expand|Scan) .*"))
                .map(line -> line.replaceAll("#\\d+", "")))
        .containsExactly(
            "Aggregate [shop, item] count := count(amount)",
            "Scan sales [item, shop, amount]",
            "Aggregate [shop] count := sum0(count)",
            "Aggregate [all] count := sum0(count)");
  }

  @Test
  void readsATableAgainRatherThanStoreIt() {
    Relation first = new Shared(0, shops, shops.output().stream().map(allocator::copyOf).toList());
    Relation second = new Shared(0, shops, shops.output().stream().map(allocator::copyOf).toList());
    Column id = allocator.copyOf(shopId);
    assertPlan(
        new UnionAll(List.of(first, second), List.of(id, allocator.copyOf(city))),
        List.of(id),
        """
        UnionAll [shop_id]
          Scan shops [shop_id#2]
          Scan shops [shop_id#3]
        """);
  }
}
