console.log("slow starts");
export const slow = await "slow";
console.log("slow ends");
