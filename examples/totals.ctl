//#CTL2
decimal sum = 0;

function integer transform() {
    sum += str2decimal($in.0.total);
    $out.0.* = $in.0.*;
    $out.0.running_total = sum;
    return ALL;
}
