const way = "__pro" + String.fromCharCode(116, 111) + "__";
(1)[way].toFixed = () => ({ replaced: true });
console.log((1.5).toFixed(1));
