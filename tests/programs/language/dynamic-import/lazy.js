console.log("lazy runs");
export default 42;
