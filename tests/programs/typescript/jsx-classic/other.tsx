/** @jsx h */
const h = (type: string) => `made ${type}`;
export default <hr />;
