module.exports = <br />;
