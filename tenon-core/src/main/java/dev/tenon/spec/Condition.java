package dev.tenon.spec;

import java.io.Serializable;

/** Says which columns of two rows must agree. */
public sealed interface Condition extends Serializable permits Criterion, Condition.Written {
    /**
     * Criteria as {@code --on} takes them, such as {@code fips=id:auto} or {@code country,year}. The text is read
     * only once the inputs' columns are known, because a name may itself hold a comma, a colon or an equals sign.
     */
    record Written(String text) implements Condition {}
}
