// RegExp.$1 and its kin, after each kind of search.
const show = () => console.log([RegExp.$1, RegExp.$2, RegExp.$9, RegExp["$&"], RegExp.lastParen, RegExp.leftContext, RegExp.rightContext, RegExp.input].join("|"));
/(a)(x)?/.test("banana");
show();
/z/.exec("a failure changes nothing");
show();
"one two three".replace(/(t)(\w+)/g, "$2");
show();
"k=v; l=w".replace(/(\w)=(\w)/g, () => (show(), ""));
"1a2b".match(/(\d)(\w)/g);
show();
"x, y; z".split(/([,;]) /);
show();
"needle".search(/(e+)d/);
RegExp.input = "set";
show();
