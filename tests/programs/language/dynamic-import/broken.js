console.log("broken runs");
throw "broken";
