console.log("runs although nothing of it is used");
export const unused = 1;
