console.log("this runs once");
