package dev.tenon.ctl.library;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a method a function of CTL2. A null argument fails the call, unless its parameter is {@code @Nullable}. On a
 * class, the text is its heading in the manual.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@interface Ctl {
    /** What it gives, for the manual. */
    String value() default "";

    /** How many of the last parameters may be left out. They are then null. */
    int optional() default 0;

    /** Whether a null first argument gives null. */
    boolean passesNull() default false;

    Effect effect() default Effect.NONE;

    /** Whether only the arguments that it needs are worked out. */
    boolean lazy() default false;

    enum Effect {
        NONE,
        CHANGES_FIRST_ARGUMENT,
        DEPENDS_ON_ORDER
    }
}
