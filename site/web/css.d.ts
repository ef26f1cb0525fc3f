// The bundler gathers imported style sheets. They export nothing.
declare module "*.css";
