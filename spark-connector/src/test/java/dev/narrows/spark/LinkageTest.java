package dev.narrows.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.xbean.asm9.ClassReader;
import org.junit.jupiter.api.Test;

/**
 * The JVM looks a member up only when it is first used, so one that this version of Spark lacks, or
 * that shading has renamed, would otherwise fail in some user's query.
 */
class LinkageTest {
  private static final int CLASS = 7;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  @Test
  void everyClassAndMemberThatWeUseExists() throws Exception {
    Set<String> missing = new TreeSet<>();
    int checked = 0;
    try (ZipFile jar = new ZipFile(ShadedJar.path().toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().matches("dev/narrows/spark/.*[.]class")) {
          checked += checkReferences(new ClassReader(jar.getInputStream(entry)), missing);
        }
      }
    }
    assertThat(missing).isEmpty();
    assertThat(checked).isGreaterThan(1000);
  }

  @Test
  void ourClassesImplementAllThatSparkMayCall() throws Exception {
    Set<String> missing = new TreeSet<>();
    for (String file : files()) {
      if (file.matches("dev/narrows/spark/.*[.]class")) {
        Class<?> ours = load(file.replace(".class", ""));
        if (!Modifier.isAbstract(ours.getModifiers())) {
          Arrays.stream(ours.getMethods())
              .filter(method -> Modifier.isAbstract(method.getModifiers()))
              .forEach(method -> missing.add(ours.getName() + " lacks " + method));
        }
      }
    }
    assertThat(missing).isEmpty();
  }

  @Test
  void theJarCannotClashWithSparksLibraries() throws Exception {
    assertThat(files())
        .filteredOn(file -> file.endsWith(".class"))
        .isNotEmpty()
        .allMatch(file -> file.startsWith("dev/narrows/"));
  }

  @Test
  void aMissingMemberIsNoticed() {
    String owner = "org/apache/spark/SparkConf";
    assertThat(exists(owner, "getAppId", "()Ljava/lang/String;")).isTrue();
    assertThat(exists(owner, "getAppId", "()I")).isFalse();
    assertThat(exists(owner + "2", "getAppId", "()Ljava/lang/String;")).isFalse();
  }

  private static List<String> files() throws IOException {
    try (ZipFile jar = new ZipFile(ShadedJar.path().toFile())) {
      return jar.stream().map(ZipEntry::getName).toList();
    }
  }

  /** Walks the constant pool, and returns the number of references. */
  private static int checkReferences(ClassReader pool, Set<String> missing) {
    char[] buffer = new char[pool.getMaxStringLength()];
    int references = 0;
    for (int item = 1; item < pool.getItemCount(); item++) {
      int offset = pool.getItem(item);
      int kind = offset == 0 ? 0 : pool.readByte(offset - 1);
      if (kind == CLASS && !exists(pool.readUTF8(offset, buffer))) {
        missing.add(pool.getClassName() + " uses " + pool.readUTF8(offset, buffer));
      } else if (kind == FIELD || kind == METHOD || kind == INTERFACE_METHOD) {
        String owner = pool.readClass(offset, buffer);
        int member = pool.getItem(pool.readUnsignedShort(offset + 2));
        String name = pool.readUTF8(member, buffer);
        String descriptor = pool.readUTF8(member + 2, buffer);
        // javac has checked the JDK's, some of which take any descriptor.
        if (!owner.startsWith("java/") && !exists(owner, name, descriptor)) {
          missing.add("%s uses %s.%s%s".formatted(pool.getClassName(), owner, name, descriptor));
        }
        references++;
      }
    }
    return references;
  }

  private static boolean exists(String className) {
    try {
      load(className);
      return true;
    } catch (ClassNotFoundException | LinkageError missing) {
      return false;
    }
  }

  private static boolean exists(String owner, String name, String descriptor) {
    try {
      return Stream.concat(ancestors(load(owner)), Stream.of(Object.class))
          .flatMap(LinkageTest::members)
          .anyMatch((name + descriptor)::equals);
    } catch (ClassNotFoundException | LinkageError missing) {
      return false;
    }
  }

  private static Stream<Class<?>> ancestors(Class<?> type) {
    Stream<Class<?>> parents =
        Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()));
    return Stream.concat(Stream.of(type), parents.flatMap(LinkageTest::ancestors));
  }

  private static Stream<String> members(Class<?> type) {
    Stream<Executable> calls =
        Stream.concat(
            Arrays.stream(type.getDeclaredMethods()),
            Arrays.stream(type.getDeclaredConstructors()));
    return Stream.concat(
        calls.map(LinkageTest::signature),
        Arrays.stream(type.getDeclaredFields())
            .map(field -> field.getName() + field.getType().descriptorString()));
  }

  private static String signature(Executable call) {
    return call instanceof Method method
        ? method.getName() + descriptor(method.getReturnType(), call)
        : "<init>" + descriptor(void.class, call);
  }

  private static String descriptor(Class<?> result, Executable call) {
    return MethodType.methodType(result, call.getParameterTypes()).toMethodDescriptorString();
  }

  private static Class<?> load(String name) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, LinkageTest.class.getClassLoader());
  }
}
