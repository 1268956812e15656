console.log(process.env.PORT, process.env.UNLISTED);
