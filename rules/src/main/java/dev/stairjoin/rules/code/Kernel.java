package dev.stairjoin.rules.code;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.stairjoin.core.column.Column;
import dev.stairjoin.core.input.Evaluator;
import org.apache.calcite.DataContext;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;
import org.jspecify.annotations.Nullable;

/**
 * The base of generated evaluators. One unbound instance of each class serves as its factory.
 *
 * <p>Classes are cached by their source, which names no table, column or parameter value. So most
 * new queries reuse code that the JVM has already optimised.
 */
public abstract class Kernel extends Evaluator {
  private static final Cache<String, Kernel> COMPILED =
      CacheBuilder.newBuilder().maximumSize(1000).build();

  /** Returns an evaluator whose column {@code i} is read at the row in {@code tuple[slots[i]]}. */
  public abstract Kernel bind(
      Column[] columns, int[] slots, @Nullable Object[] constants, DataContext root);

  static Kernel compile(String source) {
    return COMPILED.asMap().computeIfAbsent(source, Kernel::load);
  }

  private static Kernel load(String source) {
    try {
      SimpleCompiler compiler = new SimpleCompiler();
      compiler.setParentClassLoader(Kernel.class.getClassLoader());
      compiler.cook(source);
      Class<?> compiled = compiler.getClassLoader().loadClass(KernelSource.CLASS_NAME);
      return (Kernel) compiled.getConstructor().newInstance();
    } catch (CompileException | ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot compile an expression:\n" + source, e);
    }
  }
}
