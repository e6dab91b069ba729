-- AlterTable
ALTER TABLE "Revision" ADD COLUMN     "proposalId" TEXT;

-- AlterTable
ALTER TABLE "Proposal" ADD COLUMN     "approval" TEXT;
