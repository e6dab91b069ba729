-- AlterTable
ALTER TABLE "Proposal" ADD COLUMN     "approval" TEXT;
